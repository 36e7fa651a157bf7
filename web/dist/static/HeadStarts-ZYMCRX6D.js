import{a as o}from"/static/chunk-4YACJ65O.js";import"/static/chunk-BRIDIH2E.js";export{o as HeadStarts};
