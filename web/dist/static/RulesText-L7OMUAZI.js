import{a as o}from"/static/chunk-I727U7IX.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-45YOSN7A.js";export{o as RulesText};
