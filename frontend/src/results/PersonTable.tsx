import type { Schemas } from "@/api/client";
import { COLOR } from "@/charts/theme";
import { formatInteger, formatRange, formatScore } from "@/lib/format";
import { Badge, buildNumberColumn, type Column, type Sorting, Table, Term } from "@/ui";
import { ValueWithInterval } from "./estimates";

type Person = Schemas["Student"];

/** The server's name for each sortable column. */
export const PERSON_SORT_FIELDS = {
  ID: "id",
  Name: "name",
  Group: "group",
  Form: "form",
  "Raw score": "raw_score",
  Points: "points",
  Ability: "ability",
  Rank: "rank",
  Percentile: "percentile",
  "Pattern (lz*)": "person_fit",
} as const;

const MAX_ABS_ABILITY = 4;
const getBarPosition = (ability: number) =>
  `${50 + (50 * Math.max(-MAX_ABS_ABILITY, Math.min(MAX_ABS_ABILITY, ability))) / MAX_ABS_ABILITY}%`;

const getAbilityInterval = ({ ability, ability_lower, ability_upper }: Person) =>
  ability === null || ability_lower === null || ability_upper === null
    ? null
    : { value: ability, lower: ability_lower, upper: ability_upper };

/** An ability and its interval, drawn on a scale common to all rows. */
function IntervalBar({ value, lower, upper }: { value: number; lower: number; upper: number }) {
  return (
    <svg className="interval" aria-hidden="true">
      <line x1="50%" x2="50%" y1="-80%" y2="180%" stroke={COLOR.grid} />
      <line
        x1={getBarPosition(lower)}
        x2={getBarPosition(upper)}
        y1="50%"
        y2="50%"
        stroke={COLOR.soft}
        strokeWidth="4"
        strokeLinecap="round"
      />
      <circle cx={getBarPosition(value)} cy="50%" r="3.5" fill={COLOR.accent} />
    </svg>
  );
}

function ScoreFraction({ earned, possible }: { earned: number | null; possible: number | null }) {
  if (earned === null) return "–";
  return (
    <>
      <strong>{formatScore(earned)}</strong>
      <span className="muted"> / {formatScore(possible)}</span>
    </>
  );
}

/** Return a note's first clause, for a table cell. The full note is shown under the table. */
const getFirstClause = (note: string) => note.split(/[:,.]/)[0];

type PersonTableProps = Sorting & {
  persons: Person[];
  /** Adds the lz* column for researchers. The note column has the same information as text. */
  personFit?: boolean;
};

export function PersonTable({ persons, personFit, ...sorting }: PersonTableProps) {
  const hasField = (field: keyof Person) => persons.some((person) => person[field] != null);
  const columns: (Column<Person> | false)[] = [
    {
      name: "ID",
      cell: ({ id, name }) =>
        name && id.length > 12 ? (
          <span className="long-id small" title={id}>
            {id}
          </span>
        ) : (
          id
        ),
    },
    hasField("name") && { name: "Name", cell: (person) => <span className="person">{person.name}</span> },
    hasField("group") && {
      name: "Group",
      cell: (person) => <span className="person">{person.group ?? "–"}</span>,
    },
    hasField("form") && buildNumberColumn("Form", (person) => person.form, { term: "form", digits: 0 }),
    {
      name: "Raw score",
      header: <Term id="raw-score" />,
      numeric: true,
      cell: (person) => <ScoreFraction earned={person.raw_score} possible={person.max_score} />,
    },
    hasField("points") && {
      name: "Points",
      header: <Term id="points" />,
      numeric: true,
      cell: (person) => <ScoreFraction earned={person.points} possible={person.max_points} />,
    },
    hasField("ability") && {
      name: "Ability",
      header: (
        <>
          <Term id="ability" /> and <Term id="interval" />
        </>
      ),
      numeric: "interval",
      cell: (person) => {
        const ability = getAbilityInterval(person);
        if (!ability) return "–";
        return (
          <span className="ability">
            <span>
              <ValueWithInterval {...ability} />
            </span>
            <IntervalBar {...ability} />
          </span>
        );
      },
    },
    hasField("rank") && {
      name: "Rank",
      header: <Term id="rank" />,
      numeric: "interval",
      cell: ({ rank, rank_lower, rank_upper }) => (
        <>
          <span className="estimate">{formatInteger(rank)}</span>{" "}
          {rank !== null && (
            <span className="small muted rank-bounds">{formatRange(rank_lower, rank_upper, 0)}</span>
          )}
        </>
      ),
    },
    hasField("percentile") &&
      buildNumberColumn("Percentile", (person) => person.percentile, { term: "percentile", digits: 0 }),
    personFit === true &&
      hasField("person_fit") &&
      buildNumberColumn("Pattern (lz*)", (person) => person.person_fit, { term: "person-fit", digits: 1 }),
    hasField("note") && {
      name: "Note",
      cell: (person) => person.note && <Badge>{getFirstClause(person.note)}</Badge>,
    },
  ];
  const sortFields: Record<string, string> = PERSON_SORT_FIELDS;
  const notes = new Set(persons.flatMap((person) => person.note ?? []));
  return (
    <div className="stack tight">
      <Table
        label="Table of the students"
        rows={persons}
        columns={columns.map((column) => column && { ...column, sortBy: sortFields[column.name] })}
        {...sorting}
      />
      {[...notes].map((note) => (
        <p key={note} className="small muted">
          {note}
        </p>
      ))}
    </div>
  );
}
