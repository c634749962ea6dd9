import { useRefit } from "@/pages/options/useStartAnalysis";
import { Button, ErrorNotice, Notice } from "@/ui";
import { useOwnedAnalysis } from "./context";

/** Renders nothing unless every fit failed. */
export function AllFitsFailedNotice() {
  const { analysis, result, isPreliminary } = useOwnedAnalysis();
  const refit = useRefit(analysis);
  if (isPreliminary || result.fits.length > 0) return null;
  return (
    <>
      <Notice tone="warning" title="No model could be fitted">
        <div className="row spread">
          <p className="prose">
            {analysis.message} The raw scores and the questions’ statistics need none, but there are no
            abilities or curves.
          </p>
          <Button busy={refit.isPending} onClick={() => refit.mutate({})}>
            Run it again
          </Button>
        </div>
      </Notice>
      <ErrorNotice error={refit.error} />
    </>
  );
}
