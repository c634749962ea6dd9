import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "./Button";
import { ErrorNotice, Notice } from "./Notice";

type FormProps = {
  submitLabel: string;
  danger?: boolean;
  /** Receives the form data. The form is busy until this settles, and shows the error if it rejects. */
  onSubmit: (fields: FormData) => Promise<unknown>;
  onCancel?: () => void;
  /** If set, the form is reset on success and this text is shown. */
  successMessage?: string;
  children: ReactNode;
};

export function Form({ submitLabel, danger, onSubmit, onCancel, successMessage, children }: FormProps) {
  const mutation = useMutation({ mutationFn: onSubmit });
  return (
    <form
      className="stack"
      onInvalid={expandEnclosingDetails}
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        mutation.mutate(new FormData(form), { onSuccess: () => successMessage && form.reset() });
      }}
    >
      {children}
      <ErrorNotice error={mutation.error} />
      {successMessage && mutation.isSuccess && (
        <div role="status">
          <Notice tone="good">{successMessage}</Notice>
        </div>
      )}
      <div className="row">
        {onCancel && <Button onClick={onCancel}>Cancel</Button>}
        <Button type="submit" variant={danger ? "danger" : "primary"} busy={mutation.isPending}>
          {submitLabel}
        </Button>
      </div>
    </form>
  );
}

/** A form's `onInvalid` handler: a browser cannot focus an invalid field in a closed `details`. */
export const expandEnclosingDetails = ({ target }: { target: EventTarget }) =>
  (target as Element).closest("details")?.setAttribute("open", "");

export const readText = (fields: FormData, name: string) => String(fields.get(name) ?? "");

/** Return undefined for an empty or absent field, so that the server's default applies. */
export const readNumber = (fields: FormData, name: string) =>
  fields.get(name) ? Number(fields.get(name)) : undefined;
