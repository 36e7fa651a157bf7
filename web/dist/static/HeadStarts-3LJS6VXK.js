import{a as o}from"/static/chunk-GEKMHUWG.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-B6MXSWU2.js";export{o as HeadStarts};
