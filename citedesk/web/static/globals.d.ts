// What the scripts get from outside themselves.

declare const SETTINGS: { title: string; origins: string[]; accent: string; on_accent: string }; // put in by /widget.js
declare function SwaggerUIBundle(options: object): void;
