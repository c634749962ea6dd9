import { BOUNDS } from "@/api/schema.gen";
import { Input, readText } from "@/ui";

export function UsernameField({ fixedValue }: { fixedValue?: string | null }) {
  return (
    <Input
      label="User name"
      name="username"
      autoComplete="username"
      autoCapitalize="none"
      spellCheck={false}
      required
      {...BOUNDS.InvitationRequest.username}
      defaultValue={fixedValue ?? undefined}
      readOnly={Boolean(fixedValue)}
    />
  );
}

/** `name` is the request's field, so that a validation error finds its label. */
export function NewPasswordFields({ name = "password" }: { name?: string }) {
  const { minLength, maxLength } = BOUNDS.PasswordChoice.password;
  const inputProps = { type: "password", autoComplete: "new-password", required: true, maxLength };
  return (
    <>
      <Input
        label="New password"
        hint={`At least ${minLength} characters. A few unrelated words work well.`}
        name={name}
        minLength={minLength}
        {...inputProps}
      />
      <Input label="The same again" name="again" {...inputProps} />
    </>
  );
}

export function readNewPassword(fields: FormData, name = "password") {
  if (readText(fields, name) !== readText(fields, "again")) throw new Error("The two passwords differ.");
  return readText(fields, name);
}
