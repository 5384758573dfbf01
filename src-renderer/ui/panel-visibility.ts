import { createContext } from "react";

/** False while another tab covers the panel. A covered panel stays mounted. */
export const PanelVisible = createContext(true);
