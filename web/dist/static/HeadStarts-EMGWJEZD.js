import{a as o}from"/static/chunk-KFXGNHCX.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-4P7LG7UG.js";export{o as HeadStarts};
