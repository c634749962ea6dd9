import { useState } from "react";
import { api } from "@/api/client";
import { Await, Button, Dialog, ErrorNotice, Notice } from "@/ui";
import { useAccess } from "./access";
import { CopyField } from "./CopyField";

const SHARE_PATH = "/api/v1/analyses/{analysis_id}/share";

/** Shares a finished analysis. Renders nothing in personal mode, where nobody else can open the link. */
export function ShareButton({ analysisId, disabled }: { analysisId: string; disabled: boolean }) {
  const [isOpen, setIsOpen] = useState(false);
  if (!useAccess().data?.accounts) return null;
  return (
    <>
      <Button icon="link" disabled={disabled} onClick={() => setIsOpen(true)}>
        Share
      </Button>
      {isOpen && <ShareDialog analysisId={analysisId} onClose={() => setIsOpen(false)} />}
    </>
  );
}

function ShareDialog({ analysisId, onClose }: { analysisId: string; onClose: () => void }) {
  const request = { params: { path: { analysis_id: analysisId } } };
  const share = api.useQuery("get", SHARE_PATH, request);
  const createShare = api.useMutation("put", SHARE_PATH);
  const revokeShare = api.useMutation("delete", SHARE_PATH);
  return (
    <Dialog title="Share this analysis" onClose={onClose}>
      <p>
        Anyone with the link can see the exam’s name, its summary, the questions with their keys, and the
        comparison of models. They see no student’s name or score and nothing about a group of fewer than 10,
        and can change nothing.
      </p>
      <Await query={share}>
        {({ path, obstacle }) => (
          <>
            {obstacle && (
              <Notice title={path ? "The link shows nothing" : "This analysis cannot be shared"}>
                {obstacle}
              </Notice>
            )}
            {path && !obstacle && <CopyField label="Read-only link" value={location.origin + path} />}
            <ErrorNotice error={createShare.error ?? revokeShare.error} />
            <div className="row">
              <Button onClick={onClose}>Close</Button>
              {path ? (
                <Button
                  variant="danger"
                  busy={revokeShare.isPending}
                  onClick={() => revokeShare.mutate(request)}
                >
                  Revoke the link
                </Button>
              ) : (
                <Button
                  variant="primary"
                  disabled={obstacle !== null}
                  busy={createShare.isPending}
                  onClick={() => createShare.mutate(request)}
                >
                  Make a link
                </Button>
              )}
            </div>
          </>
        )}
      </Await>
    </Dialog>
  );
}
