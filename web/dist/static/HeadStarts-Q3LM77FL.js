import{a as o}from"/static/chunk-J2VTTQS2.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-4EXYYNSL.js";export{o as HeadStarts};
