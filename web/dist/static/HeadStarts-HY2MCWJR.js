import{a as o}from"/static/chunk-ZVWYN6X5.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-J4ABAHFK.js";export{o as HeadStarts};
