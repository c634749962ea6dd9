const CIRCLE = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Z";

const PATHS = {
  info: `${CIRCLE}M12 11v5M12 8v.01`,
  good: `${CIRCLE}M8.5 12.5 11 15l4.5-5.5`,
  warning: "M12 4 2.5 20h19ZM12 10v4.5M12 17.4v.01",
  danger: "M8.3 3h7.4L21 8.3v7.4L15.7 21H8.3L3 15.7V8.3ZM12 7.5V13M12 16.4v.01",
  check: "M5 12.5 10 17l9-10",
  close: "M6 6l12 12M18 6 6 18",
  plus: "M12 5v14M5 12h14",
  left: "M14.5 6l-6 6 6 6",
  right: "M9.5 6l6 6-6 6",
  up: "M12 18V6M7.5 10.5 12 6l4.5 4.5",
  down: "M12 6v12M7.5 13.5 12 18l4.5-4.5",
  sort: "M8.5 9.5 12 6l3.5 3.5M8.5 14.5 12 18l3.5-3.5",
  upload: "M12 15V4M7.5 8.5 12 4l4.5 4.5M4 15v5h16v-5",
  download: "M12 4v11M7.5 10.5 12 15l4.5-4.5M4 15v5h16v-5",
  edit: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19ZM14 6.5l3.5 3.5",
  trash: "M4 7h16M9.5 7V4h5v3M6.5 7l1 13h9l1-13",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7Z",
  link: "M9.5 14.5l5-5M11 6.5l1-1a4.5 4.5 0 0 1 6.5 6.5l-1 1M13 17.5l-1 1A4.5 4.5 0 0 1 5.5 12l1-1",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path
        d={PATHS[name]}
        fill="none"
        stroke="currentColor"
        strokeWidth="1.9"
        strokeLinecap="round"
        strokeLinejoin="round"
      />
    </svg>
  );
}
