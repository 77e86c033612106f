import { Profile } from "../src/documents/profile.ts";

// The merge works on texts, so these tests edit texts.

export const listEntries = (profile) => [...Profile.parse(profile).entries];
export const addEntry = (profile, section, text) => Profile.parse(profile).add(section, text).text;
export const updateEntry = (profile, id, text) => Profile.parse(profile).update(id, text).text;
export const removeEntry = (profile, id) => Profile.parse(profile).remove(id).text;
export const moveEntry = (profile, id, section) =>
  Profile.parse(profile).move(
    id,
    section,
    section === "Archive" ? { cues: ["cue"], month: "2030-01" } : undefined,
  ).text;
