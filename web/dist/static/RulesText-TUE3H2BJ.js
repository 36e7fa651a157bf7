import{a as o}from"/static/chunk-7IE3GYO4.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-ZYAM4V2I.js";export{o as RulesText};
