import{a as o}from"/static/chunk-FNQDCLWZ.js";import"/static/chunk-M2WEEN2W.js";export{o as HeadStarts};
