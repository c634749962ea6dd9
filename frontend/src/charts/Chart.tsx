import * as Plot from "@observablehq/plot";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import type { TermId } from "@/glossary/terms";
import { truncateText } from "@/lib/format";
import { saveFile } from "@/lib/save";
import { Button } from "@/ui/Button";
import { Term } from "@/ui/Term";
import { addLegend, type LegendEntry } from "./legend";
import { FONT } from "./text";
import { COLOR } from "./theme";

type PlotSpec = Plot.PlotOptions & { legendEntries?: LegendEntry[] };

type ChartProps = {
  /** Also the accessible name of the SVG and the name of the saved file. */
  title: string;
  /** The item's name, which is appended to the accessible name but not to the visible title. */
  subject?: string;
  /** The glossary entry that the title links to. */
  term?: TermId;
  /** How to read the chart, in a sentence or two. */
  caption?: ReactNode;
  /** Omits the title, caption and download button, for a small chart under a separate heading. */
  compact?: boolean;
  /** Return Plot's options and the legend's entries for a width in pixels. */
  buildSpec: (width: number) => PlotSpec;
};

const STYLE = {
  ...FONT,
  color: COLOR.muted,
  background: "transparent",
};

function renderSvg({ legendEntries, x, y, ...options }: PlotSpec, width: number, title: string) {
  const svg = Plot.plot({
    width,
    height: Math.round(Math.min(320, Math.max(220, width * 0.55))),
    marginTop: 28,
    marginLeft: 44,
    marginBottom: 42,
    style: STYLE,
    x: { labelAnchor: "center", labelArrow: "none", tickSize: 4, ...x },
    y: { labelArrow: "none", tickSize: 0, tickPadding: 8, ...y },
    ...options,
  });
  if (legendEntries?.length) addLegend(svg, legendEntries, width);
  // Plot labels its groups, which ARIA allows only with a role. Label the whole SVG instead.
  for (const group of svg.querySelectorAll("[aria-label]")) group.removeAttribute("aria-label");
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", title);
  return svg;
}

/** An Observable Plot that fills its container's width and can be saved as SVG. */
export function Chart({ title, subject, term, caption, compact, buildSpec }: ChartProps) {
  const name = subject ? `${title}: ${truncateText(subject, 80)}` : title;
  const containerRef = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);

  useLayoutEffect(() => {
    const element = containerRef.current as HTMLDivElement;
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry?.contentRect.width ?? 0)));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (width > 0) containerRef.current?.replaceChildren(renderSvg(buildSpec(width), width, name));
  }, [buildSpec, width, name]);

  function saveSvg() {
    const exportWidth = Math.max(width, 640);
    const text = new XMLSerializer().serializeToString(renderSvg(buildSpec(exportWidth), exportWidth, name));
    saveFile(`${name.replaceAll(":", ",")}.svg`, new Blob([text], { type: "image/svg+xml" }));
  }

  return (
    <figure className="chart stack">
      {!compact && (
        <figcaption>
          <strong>{term ? <Term id={term}>{title}</Term> : title}</strong>
          <Button variant="quiet" small icon="download" aria-label={`Save as SVG: ${name}`} onClick={saveSvg}>
            SVG
          </Button>
        </figcaption>
      )}
      <div className="canvas" ref={containerRef} />
      {!compact && caption && <p className="small muted prose">{caption}</p>}
    </figure>
  );
}
