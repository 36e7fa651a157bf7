import{a as o}from"/static/chunk-LATC7PVH.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-U2EFMFYR.js";export{o as HeadStarts};
