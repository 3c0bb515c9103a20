/** The JSON that page.c puts before a page's script. Each script says what it expects there. */
declare const data: any;
