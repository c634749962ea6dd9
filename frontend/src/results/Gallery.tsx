import type { ReactNode } from "react";
import type { Schemas } from "@/api/client";
import { getCurveGuidance, ItemCurve } from "@/charts/ItemCharts";
import { OptionProportionChart } from "@/charts/OptionProportionChart";
import { filterFindingsByItem } from "@/lib/findings";
import { getModelLabel } from "@/lib/models";
import { Term } from "@/ui";
import { FindingBadge } from "./Findings";
import { ItemCell } from "./ItemLink";

type Item = Schemas["ItemStatistics"];
type GalleryProps = { result: Schemas["Result"]; indices: number[] };

/** Replaces the chart of an item whose data is suppressed or empty. */
const NO_CHART = <p className="small muted">Too few answers to show.</p>;

function Gallery({
  result,
  indices,
  renderChart,
}: GalleryProps & { renderChart: (item: Item, index: number) => ReactNode }) {
  return (
    <div className="gallery">
      {indices.map((index) => {
        const item = result.item_statistics[index] as Item;
        const [worstFinding] = filterFindingsByItem(result.findings, item.name);
        return (
          <div className="card stack tight" key={item.name}>
            <h3>
              <ItemCell name={item.name} />
            </h3>
            {renderChart(item, index)}
            {worstFinding && worstFinding.severity !== "note" && <FindingBadge finding={worstFinding} />}
          </div>
        );
      })}
    </div>
  );
}

/** `offset` is the index in the exam of the first item in `curves`. */
export function CurveGallery({
  curves,
  offset = 0,
  ...galleryProps
}: GalleryProps & { curves: Schemas["Curves"]; offset?: number }) {
  return (
    <>
      <p className="small muted prose">
        Each <Term id="curve">curve</Term> is the chance of a right answer, or of one mark, under the{" "}
        {getModelLabel(curves.model)} model, with its 95% band. Dots show what the students did.{" "}
        {getCurveGuidance(curves)}
      </p>
      <Gallery
        {...galleryProps}
        renderChart={(item, index) =>
          curves.items[index - offset]?.categories.length ? (
            <ItemCurve compact curves={curves} index={index - offset} categoryScores={item.marks} />
          ) : (
            NO_CHART
          )
        }
      />
    </>
  );
}

export function OptionGallery({
  options,
  ...galleryProps
}: GalleryProps & { options: Schemas["OptionCurves"][] }) {
  return (
    <>
      <p className="small muted prose">
        The share of students who gave each answer, from the weakest to the strongest on the other questions.
        The right answer should rise, and every wrong one should fall.
      </p>
      <Gallery
        {...galleryProps}
        renderChart={(item, index) =>
          options[index]?.band_percentiles.length ? (
            <OptionProportionChart compact item={item} curves={options[index]} />
          ) : (
            NO_CHART
          )
        }
      />
    </>
  );
}
