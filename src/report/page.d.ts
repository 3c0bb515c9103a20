/** The JSON that page.c puts before a page's script. Each script says what it expects there. */
declare const data: any;

// These are page.js's.
declare function byId(id: string): HTMLElement;
declare function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag, properties?: object, ...children: (Node | string)[]): HTMLElementTagNameMap[Tag];
declare function addRow(table: string, heading: string, ...contents: (Node | string)[]): HTMLElement[];
declare function shellCommand(words: string[]): string;
declare function bytesOf(url: string): Uint8Array;
declare function unpack(url: string): Promise<Uint8Array>;
