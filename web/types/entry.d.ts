// A tool's sheet of boxes and keys. It mirrors pyapp/view/entry.py.

type SheetBox = {
  kind: "box";
  label: string;
  text: string;
  event: EditEvent;
  placeholder: string;
  keypad: "decimal" | "text";
  has_lines: boolean;
  submit: string;
};
type SheetKey = {
  kind: "key";
  label: string;
  event: EditEvent;
  name: string;
  detail: string;
  colour: string | null;
  pressed: boolean | null;
  disabled: boolean;
};
type SheetPart = SheetBox | SheetKey | { kind: "caption"; label: string; colour: string | null };
type SheetSection = { title: string; hint: string; rows: { layout: string; parts: SheetPart[] }[] };
type Sheet = { pages: { title: string; sections: SheetSection[] }[]; keys: SheetKey[] };
