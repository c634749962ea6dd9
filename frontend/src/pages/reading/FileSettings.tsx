import { Options, Section, Select } from "@/ui";
import { type Change, ITEM_RESET, type Reading, type ReadingEditor, TABLE_RESET } from "./editor";

export const ENCODINGS = {
  ascii: "Plain English letters (ASCII)",
  "utf-8": "Unicode (UTF-8)",
  "utf-16": "Unicode (UTF-16)",
  "windows-1252": "Western European",
  "mac-roman": "Western European (Mac)",
  "windows-1250": "Central European",
  "windows-1257": "Baltic",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-1258": "Vietnamese",
  cp874: "Thai",
  gb18030: "Simplified Chinese",
  big5hkscs: "Traditional Chinese",
  cp932: "Japanese",
  cp949: "Korean",
};

export const SEPARATORS: Record<NonNullable<Reading["separator"]>, string> = {
  ",": "Commas",
  ";": "Semicolons",
  "\t": "Tabs",
  "|": "Vertical bars",
  " ": "Spaces, or nothing",
};

export function FileSettings({ editor }: { editor: ReadingEditor }) {
  const { reading, preview } = editor;
  const encoding = reading.encoding?.toLowerCase();
  const resetReading = (change: Change) => editor.change({ ...TABLE_RESET, ...ITEM_RESET, ...change });
  return (
    <Section
      title="The file"
      lead="A change here reads the file afresh, without the roles and key set above."
    >
      <div className="card codes">
        {preview.sheets.length > 1 && (
          <Select
            label="Sheet"
            value={reading.sheet ?? ""}
            onChange={(event) =>
              resetReading({ sheet: event.target.value, encoding: null, separator: null, transposed: null })
            }
          >
            {preview.sheets.map((sheet) => (
              <option key={sheet} value={sheet}>
                {sheet}
              </option>
            ))}
          </Select>
        )}
        <Select
          label="Students are"
          value={reading.transposed ? "columns" : "rows"}
          onChange={(event) => resetReading({ transposed: event.target.value === "columns" })}
        >
          <Options labels={{ rows: "The file’s rows", columns: "The file’s columns" }} />
        </Select>
        {encoding && (
          <Select
            label="Encoding"
            hint="Change it if names look garbled."
            value={encoding}
            onChange={(event) => resetReading({ encoding: event.target.value })}
          >
            <Options labels={{ [encoding]: reading.encoding ?? "", ...ENCODINGS }} />
          </Select>
        )}
        {reading.separator && (
          <Select
            label="Cells are set apart by"
            value={reading.separator}
            onChange={(event) => resetReading({ separator: event.target.value as Reading["separator"] })}
          >
            <Options labels={SEPARATORS} />
          </Select>
        )}
      </div>
    </Section>
  );
}
