import{a as o}from"/static/chunk-FYZGMOAD.js";import"/static/chunk-X26YTYGM.js";export{o as HeadStarts};
