import{a as o}from"/static/chunk-H53TW25M.js";import"/static/chunk-T4OB24Y7.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-45YOSN7A.js";export{o as KeepOffer};
