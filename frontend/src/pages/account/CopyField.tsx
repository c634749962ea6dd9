import { useRef, useState } from "react";
import { Button, Input } from "@/ui";

export function CopyField({ label, value }: { label: string; value: string }) {
  const inputRef = useRef<HTMLInputElement>(null);
  const [copiedValue, setCopiedValue] = useState<string>();
  function copyValue() {
    inputRef.current?.select();
    // navigator.clipboard is absent on a server reached over plain HTTP.
    if (document.execCommand("copy")) setCopiedValue(value);
  }
  return (
    <div className="row bottom copyable">
      <Input label={label} value={value} readOnly ref={inputRef} onFocus={(event) => event.target.select()} />
      <Button icon={copiedValue === value ? "check" : undefined} onClick={copyValue}>
        {copiedValue === value ? "Copied" : "Copy"}
      </Button>
    </div>
  );
}
