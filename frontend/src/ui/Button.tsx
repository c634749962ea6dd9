import type { ComponentProps, MouseEvent } from "react";
import { Icon, type IconName } from "./Icon";

export type ButtonProps = ComponentProps<"button"> & {
  variant?: "primary" | "quiet" | "danger";
  small?: boolean;
  icon?: IconName;
  /** Shows a spinner and ignores clicks, but keeps the keyboard focus. */
  busy?: boolean;
};

const preventDefault = (event: MouseEvent) => event.preventDefault();

/** A link that should look like this takes `className="button"`. */
export function Button({ variant, small, icon, busy, onClick, children, ...rest }: ButtonProps) {
  const className = ["button", variant, small && "small"].filter(Boolean).join(" ");
  return (
    <button
      type="button"
      className={className}
      aria-disabled={busy || undefined}
      onClick={busy ? preventDefault : onClick}
      {...rest}
    >
      {busy ? <span className="spinner" /> : icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
