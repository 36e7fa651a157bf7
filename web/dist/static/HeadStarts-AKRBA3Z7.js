import{a as o}from"/static/chunk-A4CIZHLN.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-2KRAR3H3.js";export{o as HeadStarts};
