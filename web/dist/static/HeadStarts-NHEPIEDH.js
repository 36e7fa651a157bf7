import{a as o}from"/static/chunk-HS6BL3DP.js";import"/static/chunk-YP6UQUKC.js";export{o as HeadStarts};
