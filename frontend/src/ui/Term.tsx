import { createContext, type MouseEvent, type ReactNode, use, useEffect } from "react";
import { getEntry, type TermId } from "@/glossary/terms";

/** Registers a mounted term with the report's glossary, and returns the function that unregisters it. */
export const TermRegistryContext = createContext<((id: TermId) => () => void) | null>(null);

/** Opens a term's definition. Null in the report file, where terms link to its glossary section. */
export const TermDialogContext = createContext<((id: TermId) => void) | null>(null);

/** A link to a glossary entry. */
export function Term({ id, children }: { id: TermId; children?: ReactNode }) {
  const { name, plain } = getEntry(id);
  const [registerTerm, showDefinition] = [use(TermRegistryContext), use(TermDialogContext)];
  useEffect(() => registerTerm?.(id), [registerTerm, id]);

  function handleClick(event: MouseEvent) {
    if (!showDefinition || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    showDefinition(id);
  }

  return (
    <a
      className="term"
      href={showDefinition ? `/glossary#${id}` : `#${id}`}
      title={plain}
      onClick={handleClick}
    >
      {children ?? name}
    </a>
  );
}
