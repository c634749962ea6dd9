export type Entry = {
  name: string;
  /** For a reader who knows no statistics. */
  plain: string;
  /** The exact definition, for a researcher. */
  exact?: string;
};
