import type { Schemas } from "@/api/client";
import { removeCommandLineHints } from "@/lib/messages";
import { Button, Notice, Section } from "@/ui";
import { SplitButton } from "./ClassFiles";
import { type Preview, type ReadingEditor, selectFile } from "./editor";
import { KeyForm } from "./KeyForm";

type Props = { editor: ReadingEditor };

function ChoiceButtons({ editor, choices }: Props & { choices: Schemas["Choice"][] }) {
  return choices.map((choice) => (
    <Button key={choice.label} small onClick={() => editor.change(choice.change)}>
      {choice.label}
    </Button>
  ));
}

/** If every class lacks a key, one prompt replaces theirs, since one key often marks them all. */
function listPrompts({ questions: prompts, files }: Preview): Preview["questions"] {
  const keyPrompts = prompts.filter(({ code }) => code === "key");
  const [firstPrompt] = keyPrompts;
  if (!firstPrompt || keyPrompts.length !== files.length) return prompts;
  const choices = keyPrompts.flatMap((prompt, index) =>
    prompt.choices.map((choice) => ({ ...choice, label: `${files[index]?.label}: ${choice.label}` })),
  );
  return [
    { ...firstPrompt, message: "These files hold the students’ answers but no key.", choices, file: null },
    ...prompts.filter(({ code }) => code !== "key"),
  ];
}

export function OpenPrompts({ editor }: Props) {
  return listPrompts(editor.preview).map((prompt) => (
    <Notice
      key={`${prompt.file} ${prompt.message}`}
      tone="warning"
      title={removeCommandLineHints(prompt.message)}
    >
      {prompt.code === "key" ? (
        <KeyForm editor={selectFile(editor, prompt.file)}>
          <ChoiceButtons editor={editor} choices={prompt.choices} />
        </KeyForm>
      ) : (
        <div className="row">
          <ChoiceButtons editor={editor} choices={prompt.choices} />
          {(prompt.code === "join" || prompt.code === "match") && <SplitButton editor={editor} />}
        </div>
      )}
    </Notice>
  ));
}

export function Warnings({ editor }: Props) {
  const warnings = editor.preview.assumptions.filter((assumption) => assumption.warning);
  return warnings.map((warning) => (
    <Notice key={warning.message} tone="warning">
      <div className="row">
        {removeCommandLineHints(warning.message)}
        <ChoiceButtons editor={editor} choices={warning.choices} />
      </div>
    </Notice>
  ));
}

export function Assumptions({ editor, title = "What Ogive assumed" }: Props & { title?: string }) {
  const assumptions = editor.preview.assumptions.filter((assumption) => !assumption.warning);
  if (assumptions.length === 0) return null;
  return (
    <Section title={title}>
      <ul className="card list assumptions">
        {assumptions.map((assumption) => (
          <li key={assumption.message} className="row spread">
            <span>{removeCommandLineHints(assumption.message)}</span>
            <ChoiceButtons editor={editor} choices={assumption.choices} />
          </li>
        ))}
      </ul>
    </Section>
  );
}
