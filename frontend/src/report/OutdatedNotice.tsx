import { Notice } from "@/ui";

/** For readers of a saved report or a share link, who cannot open a newer analysis. */
export function OutdatedNotice() {
  return (
    <Notice tone="warning" title="These results may be out of date">
      The exam’s key, or the way its file is read, was changed after they were worked out.
    </Notice>
  );
}
