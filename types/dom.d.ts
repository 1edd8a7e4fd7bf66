// What dom.js builds elements from.

declare namespace Dom {
  /** Arrays are flattened, and what is absent or false is left out. */
  type Nested<T> = T | false | null | undefined | Nested<T>[];
  type Child = Nested<Node | string | number>;
  type Value = string | number | boolean | null | undefined;
  type Vars = Record<string, string | number>;
  type Fields = Record<string, string>;
  type Submit = (fields: Fields, submitter: HTMLElement | null) => unknown;

  /** The attributes in use. They are listed so that a misspelt one is an error. */
  type AttributeName =
    | `aria-${string}`
    | `data-${string}`
    | "alt"
    | "autocapitalize"
    | "autocomplete"
    | "autocorrect"
    | "autofocus"
    | "checked"
    | "cx"
    | "cy"
    | "d"
    | "disabled"
    | "download"
    | "for"
    | "hidden"
    | "href"
    | "id"
    | "max"
    | "maxlength"
    | "min"
    | "name"
    | "pattern"
    | "placeholder"
    | "points"
    | "preserveAspectRatio"
    | "r"
    | "readonly"
    | "required"
    | "role"
    | "rx"
    | "ry"
    | "scope"
    | "spellcheck"
    | "src"
    | "step"
    | "tabindex"
    | "title"
    | "transform"
    | "type"
    | "value"
    | "viewBox"
    | "x"
    | "y";

  type Listeners = {
    [T in keyof HTMLElementEventMap as `on${T}`]?:
      | ((event: HTMLElementEventMap[T]) => unknown)
      | null;
  };
  type Attributes = Listeners & { [Name in AttributeName]?: Value } & { vars?: Vars };
  type Content = [first?: Attributes | Child, ...children: Child[]];

  type Tag<Selector> = Selector extends `${infer Name}.${string}` ? Name : Selector;
  type ElementFor<Selector> =
    Tag<Selector> extends keyof HTMLElementTagNameMap
      ? HTMLElementTagNameMap[Tag<Selector>]
      : HTMLElement;
}
