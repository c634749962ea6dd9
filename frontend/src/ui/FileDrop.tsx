import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { Icon } from "./Icon";

type FileDropProps = {
  label: string;
  hint?: ReactNode;
  multiple?: boolean;
  /** Also handles drops outside the zone, which would otherwise make the browser navigate to the file. */
  capturesPageDrops?: boolean;
  /** The status text while the last files are being processed. */
  busy?: string | false;
  onFiles: (files: [File, ...File[]]) => void;
};

export function FileDrop({ label, hint, multiple, capturesPageDrops, busy, onFiles }: FileDropProps) {
  const dropZoneRef = useRef<HTMLLabelElement>(null);
  const [isDragOver, setIsDragOver] = useState(false);
  function acceptFiles(files: FileList | null | undefined) {
    const [first, ...others] = files ?? [];
    if (first && !busy) onFiles([first, ...others]);
  }
  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setIsDragOver(event.type === "dragover");
    if (event.type === "drop") acceptFiles(event.dataTransfer.files);
  });
  useEffect(() => {
    const target = capturesPageDrops ? document.documentElement : dropZoneRef.current;
    const controller = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      target?.addEventListener(type, (event) => onDrag(event), controller);
    }
    return () => controller.abort();
  }, [capturesPageDrops]);
  return (
    <label className={isDragOver ? "drop over" : "drop"} ref={dropZoneRef}>
      <Icon name="upload" />
      <strong role="status">{busy || label}</strong>
      {hint && <span className="small muted prose">{hint}</span>}
      <span className="button primary">{busy ? <span className="spinner" /> : "Choose a file"}</span>
      <input
        className="visually-hidden"
        type="file"
        multiple={multiple}
        onChange={(event) => {
          acceptFiles(event.target.files);
          // Without this, selecting the same file again after editing it would fire no change event.
          event.target.value = "";
        }}
      />
    </label>
  );
}
