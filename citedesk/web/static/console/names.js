// The names of staff, for pages that would otherwise show their ids.
import { get } from "../shared/api.js";

let names = new Map();

export async function loadNames() {
  const found = await get("/people/names").catch(() => ({})); // the ids will do
  names = new Map(Object.entries({ local: "The admin at the desk's machine", ...found }));
}

export const nameOf = (subject) => names.get(subject) ?? subject;
