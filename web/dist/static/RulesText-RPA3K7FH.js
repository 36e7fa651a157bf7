import{a as o}from"/static/chunk-D2Z5YY22.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-RGDJY5IC.js";export{o as RulesText};
