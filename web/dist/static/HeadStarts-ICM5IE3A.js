import{a as o}from"/static/chunk-RSTHDEII.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-CAXDSD2S.js";export{o as HeadStarts};
