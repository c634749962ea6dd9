import { useLocation } from "react-router";
import { useModelTable } from "@/api/queries";
import { Page, Section } from "@/ui";
import { EntryList } from "./EntryList";
import { buildTopics } from "./terms";

export function GlossaryPage() {
  // Renders again with the entries of the extra item parameters once the registry has loaded.
  void useModelTable().data;
  const currentId = useLocation().hash.slice(1);
  return (
    <Page
      title="Glossary"
      lead="Each term in plain words, then exactly. On any page, press a word with a dotted underline to see its entry."
    >
      <div className="stack loose">
        {Object.entries(buildTopics()).map(([topic, terms]) => (
          <Section key={topic} title={topic}>
            <EntryList entries={Object.entries(terms)} currentId={currentId} />
          </Section>
        ))}
      </div>
    </Page>
  );
}
