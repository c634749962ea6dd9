import type { Entry } from "./entry";
import "./glossary.css";

export function Definition({ entry: { plain, exact } }: { entry: Entry }) {
  return (
    <>
      <p>{plain}</p>
      {exact && <p className="small muted">{exact}</p>}
    </>
  );
}

type EntryListProps = { entries: [id: string, entry: Entry][]; currentId?: string };

export function EntryList({ entries, currentId }: EntryListProps) {
  return (
    <dl className="card glossary">
      {entries.map(([id, entry]) => (
        <div key={id} id={id} className={id === currentId ? "current" : undefined}>
          <dt>{entry.name}</dt>
          <dd className="stack tight">
            <Definition entry={entry} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
