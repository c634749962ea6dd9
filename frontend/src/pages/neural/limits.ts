import { BOUNDS } from "@/api/schema.gen";

const isWithin = (value: number, { min, max }: { min: number; max: number }) => min <= value && value <= max;

/** Whether the server trains an estimator for an exam of this size. */
export const isTrainableSize = ({ persons, items }: { persons: number; items: number }) =>
  isWithin(persons, BOUNDS.Design.persons) && isWithin(items, BOUNDS.Design.items);
