import{a as o}from"/static/chunk-Y2LDDKJ4.js";import"/static/chunk-ULV5GKUH.js";export{o as HeadStarts};
