import{a as o}from"/static/chunk-YV655RBL.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-JGSTWW4X.js";export{o as HeadStarts};
