import{a as o}from"/static/chunk-Z7YKQZOP.js";import"/static/chunk-ONCKGKIN.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-7DXINSQN.js";export{o as KeepOffer};
