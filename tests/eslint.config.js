import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {languageOptions: {ecmaVersion: 2022, globals: globals.browser}},
  {files: ["src/report/*.js"], languageOptions: {sourceType: "script"}},
  {files: ["src/web/playground/*.js"], languageOptions: {globals: {EMBEDDED: "readonly"}}},
  {files: ["tests/engines/phaser/*.js"], languageOptions: {globals: {Phaser: "readonly"}}},
  {files: ["tests/**", "src/web/{command,disk}.js", "src/web/playground/build.js"], languageOptions: {globals: globals.node}},
];
