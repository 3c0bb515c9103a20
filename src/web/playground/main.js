// Starts the playground.
import {startBands} from "./bands.js";
import {startControls} from "./controls.js";
import {element, input, make} from "./dom.js";
import {isForTyping} from "./fields.js";
import {earlier, later} from "./history.js";
import {startIntake} from "./intake.js";
import {startLayers} from "./layers.js";
import {startMessages} from "./messages.js";
import {titleOf} from "./names.js";
import {startSaving} from "./saving.js";
import {redo, session, undo, watch} from "./session.js";
import {startStage} from "./stage.js";
import {startText} from "./text.js";
import {startVerdict} from "./verdict.js";
import {startViews} from "./views.js";

startMessages();
startViews();
startStage();
startControls();
startLayers();
startBands();
startVerdict();
startText();
startSaving();

element("undo").onclick = undo;
element("redo").onclick = redo;
document.onkeydown = (event) => {
  if (isForTyping(event.target) || !(event.ctrlKey || event.metaKey) || !/^[zy]$/i.test(event.key)) return;
  event.preventDefault();
  (event.shiftKey || event.key === "y" ? redo : undo)();
};
watch(() => {
  const {work, drawing} = session;
  document.querySelector("main")?.removeAttribute("inert");
  input("undo").disabled = !earlier();
  input("redo").disabled = !later();
  element("title").textContent = `${titleOf(work.name)}, ${drawing.frame.size.join(" × ")}`;
  element("warnings").replaceChildren(...drawing.warnings.map((warning) => make("li", {}, warning)));
});

startIntake();
