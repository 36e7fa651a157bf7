import{a as o}from"/static/chunk-DMVPUBUX.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-ZXRY2SJO.js";export{o as HeadStarts};
