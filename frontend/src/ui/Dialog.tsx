import { type ReactNode, useEffect, useId, useRef, useState } from "react";
import { Button, type ButtonProps } from "./Button";
import { Form } from "./Form";

type DialogProps = { title: string; onClose: () => void; closedby?: "any"; children: ReactNode };

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, onClose, closedby, children }: DialogProps) {
  const dialogRef = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialogRef.current?.showModal();
    return () => opener?.focus();
  }, []);
  return (
    <dialog ref={dialogRef} aria-labelledby={id} onClose={onClose} closedby={closedby}>
      <div className="stack">
        <h2 id={id}>{title}</h2>
        {children}
      </div>
    </dialog>
  );
}

type DialogButtonProps = {
  /** The button that opens the dialog. */
  button: ButtonProps;
  title: string;
  confirmLabel: string;
  danger?: boolean;
  /** Receives the form data. The dialog closes if this resolves, and shows the error if it rejects. */
  onConfirm: (fields: FormData) => Promise<unknown>;
  children: ReactNode;
};

/** A button with a confirmation dialog. */
export function DialogButton({
  button,
  title,
  confirmLabel,
  danger,
  onConfirm,
  children,
}: DialogButtonProps) {
  const [isOpen, setIsOpen] = useState(false);
  const closeDialog = () => setIsOpen(false);
  return (
    <>
      <Button {...button} onClick={() => setIsOpen(true)} />
      {isOpen && (
        <Dialog title={title} onClose={closeDialog}>
          <Form
            submitLabel={confirmLabel}
            danger={danger}
            onSubmit={(fields) => onConfirm(fields).then(closeDialog)}
            onCancel={closeDialog}
          >
            {children}
          </Form>
        </Dialog>
      )}
    </>
  );
}

type DeleteProps = Pick<DialogButtonProps, "title" | "onConfirm" | "children"> & { button?: ButtonProps };

export function DeleteButton({ button, ...dialog }: DeleteProps) {
  return (
    <DialogButton
      button={{ icon: "trash", children: "Delete", ...button }}
      confirmLabel="Delete for good"
      danger
      {...dialog}
    />
  );
}
