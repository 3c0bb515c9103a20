// Starts the playground.
import {startChecks} from "./checks.js";
import {startControls} from "./controls.js";
import {baseName, element, input, make, tell} from "./dom.js";
import {startIntake} from "./intake.js";
import {startLayers} from "./layers.js";
import {startSaving} from "./saving.js";
import {redo, session, undo, watch} from "./session.js";
import {startStage} from "./stage.js";

startStage();
startControls();
startLayers();
startChecks();
startSaving();

element("undo").onclick = undo;
element("redo").onclick = redo;
element("dismiss").onclick = () => tell();
document.onkeydown = (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("textarea, [type=text], [type=number]");
  if (isTyping || !(event.ctrlKey || event.metaKey) || !/^[zy]$/i.test(event.key)) return;
  event.preventDefault();
  (event.shiftKey || event.key === "y" ? redo : undo)();
};
watch(() => {
  const {work, drawing} = session;
  document.querySelector("main")?.removeAttribute("inert");
  input("undo").disabled = !session.canUndo();
  input("redo").disabled = !session.canRedo();
  element("title").textContent = `${baseName(work.name)}, ${drawing.frame.size.join(" × ")}`;
  element("warnings").replaceChildren(...drawing.warnings.map((warning) => make("li", {}, warning)));
});

startIntake();
