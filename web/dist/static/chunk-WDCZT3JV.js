import{a as i}from"/static/chunk-W7XY2UU3.js";i(`.points{display:grid;gap:.5rem;margin:0;padding-inline-start:1.25rem;list-style:disc}
`);
