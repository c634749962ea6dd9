import { formatCount } from "@/lib/format";
import { Options, Section, Select } from "@/ui";
import type { Reading, ReadingEditor } from "./editor";

type Meaning = Reading["meanings"][string];

export const MEANINGS: Record<Meaning, string> = {
  value: "A mark or an answer",
  right: "Right",
  wrong: "Wrong",
  blank: "Not answered",
  missing: "Missing: leave it out",
  absent: "The student was absent",
};

function BlankRuleSelect({ editor: { reading, preview, change } }: { editor: ReadingEditor }) {
  // The meaning of "" exists only if the importer prompted for it, in a file that records only errors.
  const hasBlankMeaning = "" in reading.meanings;

  function selectRule(choice: string) {
    const buildMeanings = (blankMeaning: Meaning) =>
      hasBlankMeaning ? { ...reading.meanings, "": blankMeaning } : reading.meanings;
    if (choice === "right") change({ meanings: buildMeanings("right") });
    else change({ meanings: buildMeanings("blank"), blanks: choice as Reading["blanks"] });
  }

  return (
    <Select
      label="An empty answer"
      value={reading.meanings[""] === "right" ? "right" : preview.blanks}
      onChange={(event) => selectRule(event.target.value)}
    >
      <Options
        labels={{
          ...(hasBlankMeaning && { right: MEANINGS.right }),
          wrong: MEANINGS.wrong,
          missing: MEANINGS.missing,
        }}
      />
    </Select>
  );
}

export function CodeSection({ editor }: { editor: ReadingEditor }) {
  const { reading, preview, change } = editor;
  return (
    <Section title="What the cells mean" lead="Texts with a special meaning, then the commonest others.">
      <div className="card codes">
        <BlankRuleSelect editor={editor} />
        {preview.codes.map((code) => (
          <Select
            key={code.text}
            label={
              <>
                “{code.text}” <span className="muted">in {formatCount(code.count, "cell")}</span>
              </>
            }
            value={code.meaning ?? ""}
            onChange={(event) =>
              change({ meanings: { ...reading.meanings, [code.text]: event.target.value as Meaning } })
            }
          >
            {code.meaning === null && <option value="">Not known</option>}
            <Options labels={MEANINGS} />
          </Select>
        ))}
      </div>
    </Section>
  );
}
