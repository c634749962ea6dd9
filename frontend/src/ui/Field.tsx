import { type ComponentProps, type ReactNode, useId } from "react";

type LabelProps = { label: ReactNode; hint?: ReactNode };
type ControlProps = { id: string; "aria-describedby"?: string };

/** `inline` puts the label beside the control, for a row of controls above a table or chart. */
type FieldProps = LabelProps & { inline?: boolean };

function Field({
  label,
  hint,
  inline,
  children,
}: FieldProps & { children: (control: ControlProps) => ReactNode }) {
  const id = useId();
  return (
    <div className={inline ? "field inline" : "field"}>
      <label htmlFor={id}>{label}</label>
      {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <span id={`${id}-hint`} className="small muted">
          {hint}
        </span>
      )}
    </div>
  );
}

export function Input({ label, hint, inline, ...rest }: FieldProps & ComponentProps<"input">) {
  return <Field {...{ label, hint, inline }}>{(control) => <input {...control} {...rest} />}</Field>;
}

export function TextArea({ label, hint, ...rest }: LabelProps & ComponentProps<"textarea">) {
  return <Field {...{ label, hint }}>{(control) => <textarea {...control} {...rest} />}</Field>;
}

export function Select({ label, hint, inline, ...rest }: FieldProps & ComponentProps<"select">) {
  return <Field {...{ label, hint, inline }}>{(control) => <select {...control} {...rest} />}</Field>;
}

/** A checkbox with a label and an optional hint. */
export function Checkbox({ label, hint, ...rest }: LabelProps & ComponentProps<"input">) {
  return (
    <label className="choice">
      <input type="checkbox" {...rest} />
      <span>
        {label}
        {hint && <span className="hint small muted"> {hint}</span>}
      </span>
    </label>
  );
}

type SegmentedControlProps<Value> = {
  label: string;
  /** Each value's label. */
  options: Record<Value & string, string>;
  value: Value;
  onChange: (value: Value) => void;
};

/** Radio buttons in one row, for a few short alternatives. */
export function SegmentedControl<Value extends string>({
  label,
  options,
  value,
  onChange,
}: SegmentedControlProps<Value>) {
  const name = useId();
  return (
    <div className="segments" role="radiogroup" aria-label={label}>
      {(Object.keys(options) as Value[]).map((option) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          {options[option]}
        </label>
      ))}
    </div>
  );
}

/** The options of a select, from each value's label. */
export function Options({ labels }: { labels: Record<string, string> }) {
  return Object.entries(labels).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}
