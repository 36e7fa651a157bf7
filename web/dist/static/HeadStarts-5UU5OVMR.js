import{a as o}from"/static/chunk-XICPWDBY.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-JGKLS665.js";export{o as HeadStarts};
