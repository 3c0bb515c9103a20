// The part of Emscripten's output that is used here. The builds put that file beside this one.
declare namespace instantiate {
  interface Node {
    mode: number;
    node_ops: {lookup(parent: Node, name: string): Node};
  }

  interface FileSystem {
    root: Node | null;
    filesystems: {NODEFS: {node_ops: {readlink(node: Node): string}; realPath(node: Node): string}};
    mount(type: object, options: {root: string}, at: string): Node;
    lookupPath(path: string): {node: Node};
    isLink(mode: number): boolean;
    chdir(path: string): void;
    mkdirTree(path: string): void;
    readdir(path: string): string[];
    readFile(path: string): Uint8Array<ArrayBuffer>;
    writeFile(path: string, content: Uint8Array | string): void;
    open(path: string, ...rest: unknown[]): object;
    stat(path: string, ...rest: unknown[]): object;
  }

  interface Runtime {
    FS: FileSystem;
    HEAPU8: Uint8Array;
    allocateUTF8(text: string): number;
    _malloc(size: number): number;
    _main(argc: number, argv: number): number;
    _sconce_web_draw(argc: number, argv: number): number;
    _sconce_web_save(file: number, pixels: number, width: number, height: number): number;
  }

  interface Settings {
    instantiateWasm(imports: WebAssembly.Imports, take: (instance: WebAssembly.Instance) => void): unknown;
    stdin(): null;
    stdout(byte: number): void;
    stderr(byte: number): void;
    quit(status: number): never;
  }
}

declare function instantiate(settings: instantiate.Settings): Promise<instantiate.Runtime>;
export = instantiate;
