import type { Schemas } from "@/api/client";
import { Notice } from "@/ui";

export function DisconnectedFormsNotice({ exam }: { exam: Schemas["ExamSummary"] }) {
  if (exam.forms.length < 2) return null;
  return (
    <Notice tone="warning" title="The forms have no common scale">
      These charts pool forms that share no question, and no student took them all. Read a question only
      against the others of its own form.
    </Notice>
  );
}
