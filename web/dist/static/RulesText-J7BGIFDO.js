import{a as o}from"/static/chunk-JPCSC3UM.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-PO25FBJN.js";export{o as RulesText};
