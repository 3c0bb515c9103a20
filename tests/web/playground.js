// The playground, from disk. What it shows and saves is held to the native command.
import {inChromium} from "../pages/browser.js";
import {testCaptures} from "./playground/captures.js";
import {testEditing} from "./playground/editing.js";
import {testFiles} from "./playground/files.js";
import {testFirstVisit} from "./playground/first_visit.js";
import {testSaving} from "./playground/saving.js";
import {testText} from "./playground/text.js";

inChromium("the playground", (pageTest) => {
  for (const declare of [testFirstVisit, testEditing, testText, testFiles, testCaptures, testSaving]) declare(pageTest);
});
