// Phaser's own light shaders, with a few lines added, so that they draw something other than colour.
// Their main has the surface's `normal`, with y up.

/** @typedef {{greenDown: boolean, followsImage: boolean, hasVUp: boolean}} NormalRule */

/** Phaser turns a normal by its object's rotation alone. Where the image's axes on screen point another
 * way, as in a flipped sprite or a turned tile, the normal follows them. Within 8 degrees they count as
 * the same, since vertices are snapped to a grid. A flat normal has no direction to turn.
 * @param {string} shader @param {NormalRule} rule */
function meantNormal(shader, {greenDown, followsImage, hasVUp}) {
  const turn = shader.match(/\b(u|out)InverseRotationMatrix\b/)?.[0];
  // A TileSprite of Phaser 4 counts in repeats of its frame, from the top.
  const isVUp = hasVUp && !shader.includes("mod(texCoord, 1.0)");
  return `
    mat2 sconceAxes = ${turn ? `mat2(${turn}[0].xy, ${turn}[1].xy)` : "mat2(1.0)"};
    vec2 sconceMapped = normal.xy * sconceAxes;
    ${turn && followsImage ? `
    vec2 sconceDx = dFdx(outTexCoord), sconceDy = dFdy(outTexCoord);
    float sconceSide = sign(sconceDx.x * sconceDy.y - sconceDx.y * sconceDy.x);
    mat2 sconceImage = sconceSide * mat2(normalize(vec2(sconceDy.y, -sconceDx.y)),
                                         normalize(vec2(-sconceDy.x, sconceDx.x)) * ${isVUp ? "1.0" : "-1.0"});
    if (sconceSide != 0.0 && length(sconceMapped) > 0.007 &&
        min(dot(sconceImage[0], sconceAxes[0]), dot(sconceImage[1], sconceAxes[1])) < 0.99) sconceAxes = sconceImage;` : ""}
    ${greenDown ? "if (length(sconceMapped) > 0.007) sconceMapped.y = -sconceMapped.y;" : ""}
    vec3 sconceCodes = floor(normalize(vec3(sconceAxes * sconceMapped, normal.z)) * 127.5 + 128.0);`;
}

/** @param {string} shader @param {NormalRule} rule @param {string} lines for the end of its main */
function withNormal(shader, rule, lines) {
  const extension = rule.followsImage ? "#extension GL_OES_standard_derivatives : enable\n" : "";
  return shader.replace(/^(\s*#version.*\n)?/, `$&${extension}`)
    .replace(/void\s+main\s*\(/, "uniform sampler2D sconceKept;\n$&")
    .replace(/}\s*$/, `${meantNormal(shader, rule)}\n${lines}\n}`);
}

/** Draws the normal wherever the art gives any colour or hides all behind it. It needs a white ambient.
 * @param {string} shader @param {NormalRule} rule */
export const normalsShader = (shader, rule) => withNormal(shader, rule, `
    if (dot(gl_FragColor.rgb, vec3(1.0)) < 0.002 && gl_FragColor.a < 0.998) discard;
    gl_FragColor.rgb = sconceCodes / 255.0;`);

/** Art under something translucent is lit by a normal of its own, which the kept normal buffer lacks.
 * This draws twice the most that this can change it by, so that a quarter of a code shows. Where no normal was
 * kept, there is no art to light.
 * @param {string} shader @param {NormalRule} rule @param {number} brightest light on any pixel
 * @param {{width: number, height: number}} size */
export const otherNormalsShader = (shader, rule, brightest, {width, height}) => withNormal(shader, rule, `
    vec3 sconceShown = texture2D(sconceKept, gl_FragCoord.xy / vec2(${width}, ${height})).rgb * 255.0;
    if (sconceShown == vec3(0.0)) gl_FragColor.rgb = vec3(0.0);
    gl_FragColor.rgb *= 2.0 * ${brightest.toFixed(3)} * length(sconceCodes - floor(sconceShown + 0.5)) / 127.5;`);

/** Draws white wherever any shader draws. @param {string} shader */
export const whiteShader = (shader) => `${shader.replace(/void\s+main\s*\(/, "void sconceGameMain(")}
  void main() {
    sconceGameMain();
    gl_FragColor = vec4(any(greaterThan(gl_FragColor, vec4(0.0))));
  }`;
