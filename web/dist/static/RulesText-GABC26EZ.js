import{a as o}from"/static/chunk-4NG6IN3F.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-RHEYKRYJ.js";export{o as RulesText};
