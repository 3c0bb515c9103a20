// The page of one verdict.
import {writeFileSync} from "node:fs";
import {inChromium} from "./browser.js";

/** A light of 1 at the centre of (20, 10) stores 64, and lights 200 as 201.
 * @param {import("./browser.js").User} user */
async function openMissingLight(user) {
  const lights = [{position: [4, 4], radius: 4}, {position: [20.5, 10.5], radius: 9, name: "</script><b>x"}];
  const scene = {size: [40, 20], background: "#c8c8c8", lights};
  writeFileSync(user.path("a.json"), JSON.stringify(scene));
  writeFileSync(user.path("b.json"), JSON.stringify({...scene, lights: lights.slice(0, 1)}));
  user.run("sconce render b.json -o b.png");
  user.run("sconce verify a.json b.png --report r.html", 1);
  await user.open("r.html");
}

inChromium("the verdict's page", (pageTest) => {
  pageTest("gives the verdict and keeps names as text", async (user) => {
    await openMissingLight(user);
    await user.sees("h1", "Fail: missing-light");
    await user.sees("#facts", "1 (</script><b>x)");
    await user.seesNoSidewaysScroll();
  });
});
